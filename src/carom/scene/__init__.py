"""The frozen document, its edits and its one codec."""

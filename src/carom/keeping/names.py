"""Names for the files that a scene is saved as."""

#: In characters, of which a file system's 255 bytes always hold this many.
LONGEST_STEM = 50


def file_name(title: str, ending: str) -> str:
    """A name that every system accepts.

    >>> file_name("Café: bank shot / 2", ".carom.json"), file_name("?", ".png")
    ('café-bank-shot-2.carom.json', 'scene.png')
    """
    words = "".join(char if char.isalnum() else " " for char in title.lower()).split()
    return ("-".join(words)[:LONGEST_STEM].rstrip("-") or "scene") + ending

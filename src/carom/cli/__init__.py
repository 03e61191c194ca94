"""The `carom` command."""

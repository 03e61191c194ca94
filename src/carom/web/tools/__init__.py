"""Tools: each is imported when it is first opened. See `carom.web.tool`."""

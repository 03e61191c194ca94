"""Worked math: the library's results as steps of symbols, then numbers, then the result."""

"""Challenges: judging a try, naming its mistake, keeping progress and drafting a new one."""

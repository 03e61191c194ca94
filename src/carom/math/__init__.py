"""Vectors, angles, planes, bounces, contact times, steering and interception."""

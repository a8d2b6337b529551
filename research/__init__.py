"""Engines that find evidence and never judge it."""

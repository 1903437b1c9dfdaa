"""Installs and drives the embedded engines."""

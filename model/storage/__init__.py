"""The model folder: writing it, checking it, and opening those of earlier releases."""

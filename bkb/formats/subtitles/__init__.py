"""Translating subtitles, in SRT and WebVTT."""

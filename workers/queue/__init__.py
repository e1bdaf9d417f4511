"""Carries commands to RQ workers, and their answers back."""

"""Whole deals from PBN and LIN files."""

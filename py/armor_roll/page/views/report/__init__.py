"""Should I adopt it?"""

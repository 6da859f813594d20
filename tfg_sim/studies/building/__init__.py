"""Which team should I bring?"""

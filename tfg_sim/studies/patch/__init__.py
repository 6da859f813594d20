"""What does a patch change?"""

"""What are the exact odds of a battle?"""

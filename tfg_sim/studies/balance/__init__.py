"""What is each figure worth?"""

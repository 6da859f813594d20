"""What will strong players bring?"""

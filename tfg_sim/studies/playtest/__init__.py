"""Did real games go as the model expects?"""

"""The best Meal for each spread over Food Groups, by branch and bound."""

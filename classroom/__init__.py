"""What happens in a class. No Flask: functions take the session and the time as arguments."""

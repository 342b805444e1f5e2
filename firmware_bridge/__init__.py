"""Bytes from devices become typed readings. Nothing here can move the chair."""

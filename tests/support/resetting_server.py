#!/usr/bin/env python3
"""A web server on loopback that answers one request, and resets the connection of the next two.

It prints its port. The second reset and all later answers come only after SECONDS.

usage: resetting_server.py SECONDS
"""
import socket
import struct
import sys
import time

ANSWER = b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"


def take_request(connection):
    with connection.makefile("rb") as lines:
        while lines.readline().strip():
            pass


def accept_request(listener):
    connection, _ = listener.accept()
    take_request(connection)
    return connection


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def main():
    delay_s = float(sys.argv[1])
    listener = socket.create_server(("127.0.0.1", 0))
    listener.settimeout(30)
    print(listener.getsockname()[1], flush=True)

    kept = accept_request(listener)
    kept.sendall(ANSWER)
    take_request(kept)
    reset(kept)

    second = accept_request(listener)
    time.sleep(delay_s)
    reset(second)

    third = accept_request(listener)
    time.sleep(delay_s)
    third.sendall(ANSWER)


main()

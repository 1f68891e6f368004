"""Keeps a process, and each that it starts, from reaching any host but 127.0.0.1.

Python imports this before anything else when its folder is on PYTHONPATH. That matters because some of llm's
plugins call their own host as soon as llm lists models.
"""

import sys

import httpx
import httpx2

LOOPBACK = "127.0.0.1"


def answer(request):
    """The status, headers and body for a request to another host. A stand-in takes this function's place."""
    raise RuntimeError(f"Nothing stands in for {request.url}.")


def _refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (LOOPBACK, LOOPBACK.encode()):
        raise RuntimeError(f"{host} is out of bounds.")


def _answer_in_process(library):
    send, send_async = library.HTTPTransport.handle_request, library.AsyncHTTPTransport.handle_async_request

    def respond(request):
        status, headers, body = answer(request)
        return library.Response(status, headers=headers, content=body)

    def handle(transport, request):
        if request.url.host == LOOPBACK:
            return send(transport, request)
        request.read()
        return respond(request)

    async def handle_async(transport, request):
        if request.url.host == LOOPBACK:
            return await send_async(transport, request)
        await request.aread()
        return respond(request)

    library.HTTPTransport.handle_request = handle
    library.AsyncHTTPTransport.handle_async_request = handle_async


sys.addaudithook(_refuse_other_hosts)
_answer_in_process(httpx)
_answer_in_process(httpx2)

"""A phone's patchy link: a relay in front of a test server that can lag or go silently dead."""

import asyncio
import threading
from contextlib import suppress


class Link:
    def __init__(self, server):
        self.delay = 0.0
        self.dead = False  # bytes vanish, and neither end is told
        self.received = 0
        self._port = server.port
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _stop(self):
        self._listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _relay(self, from_browser, to_browser):
        with suppress(asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._pass(from_browser, to_server), self._pass(from_server, to_browser, True)
            )

    async def _pass(self, source, sink, downwards=False):
        broken = False
        try:
            with suppress(ConnectionError):
                while data := await source.read(65536):
                    await asyncio.sleep(self.delay)
                    broken |= self.dead
                    if not broken:
                        self.received += len(data) * downwards
                        sink.write(data)
        finally:
            sink.close()

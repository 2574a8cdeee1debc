from games.live.worker.throttle import throttled as lane

__all__ = ["lane"]

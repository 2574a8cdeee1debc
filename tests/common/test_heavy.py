import asyncio
import threading

from django.http import HttpResponse

from durban_league.pages import PageHandler


def test_a_rush_of_sign_ups_leaves_other_pages_answering(rf):
    hashed = threading.Event()

    def answer(request):
        if request.method == "POST":
            hashed.wait(30)
        return HttpResponse()

    handler = PageHandler()
    handler.get_response = answer

    async def rush():
        asked = [rf.post(f"/accounts/{form}/") for form in ("signup", "login") * 8]
        sign_ups = [asyncio.create_task(handler.get_response_async(request)) for request in asked]
        await asyncio.sleep(0)
        await handler.get_response_async(rf.get("/accounts/signup/"))
        answered_first = sum(sign_up.done() for sign_up in sign_ups)
        hashed.set()
        await asyncio.gather(*sign_ups)
        return answered_first

    assert asyncio.run(rush()) == 0

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import player_or_guest
from games import rooms
from games.learn import progress
from games.learn.frames import FIRST, Frame, frames_of, why_wrong
from games.learn.lessons import BASICS, LESSONS
from games.learn.progress import Place
from games.learn.screens import LessonScreen
from games.learn.script import Lesson
from games.learn.way_back import WayBack, news_from, to_room, way_back
from games.rooms.access import NEW_ROOMS, find_room
from games.rooms.learning import begin_lesson, still_learning
from games.rooms.views.actions import join
from games.web.views import action, fresh_page
from games.web.visitor import visitor


@fresh_page
def lessons(request: HttpRequest) -> HttpResponse:
    places = progress.places_of(request)
    rows = [
        {"lesson": lesson, "finished": places[slug].finished, "step": _frame_at(lesson, places[slug]).step}
        for slug, lesson in LESSONS.items()
    ]
    up_next = next((row for row in rows if not row["finished"]), None)
    return render(request, "learn/lessons.html", {"rows": rows, "up_next": up_next})


@fresh_page
def lesson_page(request: HttpRequest, slug: str) -> HttpResponse:
    lesson, player = _lesson(slug), visitor(request)
    if player:
        begin_lesson(player)
    way = way_back(request)
    screen = LessonScreen(request, lesson, way)
    frame = _frame_at(lesson, progress.places_of(request)[slug])
    context = {"stage": SafeString(screen.stage(frame)), "news": way.room and news_from(way.room, player)}
    return render(request, "learn/lesson.html", {**screen.context(frame), **context})


@action
def act(request: HttpRequest, slug: str) -> HttpResponse:
    """Answers what was done at the frame that the page shows, so the same request twice does the same."""
    lesson, sent = _lesson(slug), request.POST
    frames = frames_of(lesson)
    frame = next((frame for number, frame in frames.items() if str(number) == sent.get("seen")), None)
    if frame is None or sent.get("match") != frame.position.terms.slug:
        # The page is from a release in which the lesson was different.
        return HttpResponseClientRefresh()
    screen = LessonScreen(request, lesson, way_back(request))
    following = frames.get(frame.number + 1)
    match sent.get("action"), frame.task:
        case "restart", _:
            following = frames[FIRST]
        case "next", None:
            pass
        case "move", task if task:
            if reason := why_wrong(frame, task, sent.get("move", "")):
                return HttpResponse(screen.refusal(frame, reason))
        case "hint", task if task:
            return HttpResponse(screen.hint(frame, task))
        case _:
            following = None
    if following is None:
        reason = "Make your move first." if frame.task else "There is no move to make just now."
        return HttpResponse(screen.refusal(frame, reason))
    response = HttpResponse(screen.update(frame, following))
    progress.keep(request, response, lesson, Place(following.number, following.number == len(frames)))
    return response


@action
def finish(request: HttpRequest, slug: str) -> HttpResponse:
    """Leads back to where the learner came from. Failing that, the first lesson ends in a real game."""
    lesson, way = _lesson(slug), way_back(request)
    if way.path:
        response = redirect(way.path)
    elif lesson is BASICS:
        player = player_or_guest(request)
        NEW_ROOMS.spend(player.pk)
        response = redirect(rooms.play_now(player, level="easy"))
    else:
        messages.success(request, f"Lesson done. {lesson.summary}")
        response = redirect("learn")
    progress.keep(request, response, lesson, Place(FIRST, finished=True))
    return response


@action
def room_news(request: HttpRequest) -> HttpResponse:
    """Asked for while a lesson is open, which keeps the learner's seat."""
    player, room = visitor(request), way_back(request).room
    if player:
        still_learning(player)
    if room is None:
        return HttpResponse(status=204)
    return render(request, "learn/room_news.html", {"room": room, "news": news_from(room, player)})


@action
def join_and_learn(request: HttpRequest, code: str) -> HttpResponse:
    """A room's invitation, taken by a beginner: they sit down first, so that the others wait for them."""
    response = join(request, code=code)
    room, player = find_room(request, code), visitor(request)
    if not (player and room.seats.filter(player=player).exists()):
        return response
    begin_lesson(player)
    return redirect(first_lesson_url(to_room(room)))


def first_lesson_url(way: WayBack) -> str:
    return reverse("lesson", args=[BASICS.slug]) + way.query


def _lesson(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise Http404("There is no such lesson.")
    return LESSONS[slug]


def _frame_at(lesson: Lesson, place: Place) -> Frame:
    return frames_of(lesson)[place.frame]

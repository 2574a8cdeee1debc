from django.urls import path

from games.learn import views

urlpatterns = [
    path("", views.lessons, name="learn"),
    path("room/news/", views.room_news, name="lesson_room_news"),
    path("room/<str:code>/join/", views.join_and_learn, name="join_and_learn"),
    path("<slug:slug>/", views.lesson_page, name="lesson"),
    path("<slug:slug>/act/", views.act, name="lesson_act"),
    path("<slug:slug>/finish/", views.finish, name="lesson_finish"),
]

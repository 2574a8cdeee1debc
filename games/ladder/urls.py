from django.urls import path

from games.ladder import views

urlpatterns = [path("", views.ladder, name="ladder")]

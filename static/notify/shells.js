/** Has the service worker store the shell at this path (games/notify/shells.py). Plain HTTP has no worker. */
export function keep(path) {
  const workers = navigator.serviceWorker;
  const ask = () => workers.ready.then(({ active }) => active.postMessage({ keep: path }));
  if (!workers) return;
  ask();
  workers.addEventListener("controllerchange", ask);
}

// After a sign-out or an erasure, no tab keeps the chat or shows the last shopper's page: not an open one, and not one
// that is restored later. It is not a module, because it must run before the chat is put back.
{
  const lastLeft = () => document.cookie.match(/(?:^|; )left=(\d+)/)?.[1];
  const isStale = (storage) => Boolean(lastLeft()) && lastLeft() !== storage.getItem("left");
  const clearIfStale = (storage) => {
    if (!isStale(storage)) return false;
    storage.clear();
    storage.setItem("left", lastLeft());
    return true;
  };
  const reloadIfStale = () => isStale(sessionStorage) && location.reload();

  const otherTabs = new BroadcastChannel("leaving");
  clearIfStale(sessionStorage);
  if (clearIfStale(localStorage)) otherTabs.postMessage(null);
  otherTabs.onmessage = reloadIfStale;
  addEventListener("pageshow", reloadIfStale);
  document.addEventListener("visibilitychange", () => document.hidden || reloadIfStale());
}

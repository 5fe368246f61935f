"""What needs a real window and the X server's own input: the parity script, and pointer lock."""
from support import Display, expect_equal, expect_none, parity

from page import Page, starts


class ScreenDriver(parity.XdotoolDriver):
    def __init__(self, display, page):
        super().__init__(display, window=None)
        self.page = page

    def move(self, x, y):
        left, top = self.page.js("[screenX + (outerWidth - innerWidth) / 2, screenY + outerHeight - innerHeight]")
        at = self.page.client(x, y)
        self.display.xdotool("mousemove", round(left + at["x"]), round(top + at["y"]))


def check(rig, url):
    display = Display(rig, size=(1280, 900))
    page = Page(rig, url, display)
    driver = ScreenDriver(display, page)
    page.load()
    # On whole pixels, since the X server has no others.
    page.js("view.style.cssText += 'position: fixed; left: 40px; top: 100px; width: 640px; z-index: 1'")
    page.aim_at("view")
    driver.move(320, 200)
    page.saw("position (320, 200)")
    parity.check(rig, driver, page.log)

    def press(code):
        driver.key(code, True)
        driver.key(code, False)

    with rig.check("a locked pointer gives raw motion and no moves, until the game frees it"):
        press("KeyL")
        page.until("document.pointerLockElement == view")
        page.settle()
        display.xdotool("mousemove_relative", 30, 0)
        expect_none(page.saw("raw (30, 0)"), starts("position"))
        press("KeyL")
        page.until("!document.pointerLockElement")
        page.saw(starts("route cursor freed"))

    with rig.check("a refused lock is asked for again at the next click"):
        refuse_once = "() => (delete view.requestPointerLock, Promise.reject(new Error('no')))"
        page.js(f"void (view.requestPointerLock = {refuse_once})")
        press("KeyL")
        page.saw("released KeyL")
        expect_equal(page.js("document.pointerLockElement"), None, "the lock")
        display.xdotool("click", 1)
        page.until("document.pointerLockElement == view")

    with rig.check("the router hears when Escape frees the pointer"):
        press("Escape")
        page.saw(starts("route cursor freed"))
        expect_equal((page.js("document.pointerLockElement"), page.errors), (None, []), "the lock, and exceptions")

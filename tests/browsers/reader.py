"""What a reader does on a page, in any browser. Every check waits for its condition."""

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 180  # seconds; it only ends a wait for something that will never happen
SCHEMES = {"light": "default", "dark": "slate"}


class Reader:
    def __init__(self, driver, base):
        self.driver, self.base = driver, base

    def open(self, address):
        self.driver.get(self.base + address)
        self.driver.execute_async_script("document.fonts.ready.then(() => arguments[0]())")

    def until(self, condition, failure="the condition never held"):
        ignored = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE, 0.2, ignored)
        return wait.until(lambda _: condition(), failure)

    def run(self, expression, *arguments):
        """The value of a JavaScript expression, awaited. It can read `arguments`."""
        return self.driver.execute_script(f"return {expression}", *arguments)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), f"nothing matches {selector}")[0]

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def expect(self, selector, part):
        try:
            self.until(lambda: part in self.text(selector))
        except TimeoutException:
            raise AssertionError(f"{selector} says {self.text(selector)!r}, not {part!r}") from None

    def style(self, element, name):
        return self.run("getComputedStyle(arguments[0])[arguments[1]]", element, name)

    def choose_theme(self, theme):
        body = self.find("body")
        if body.get_attribute("data-md-color-scheme") != SCHEMES[theme]:
            self.find(f"button[title='Switch to the {theme} theme']").click()
        self.until(lambda: body.get_attribute("data-md-color-scheme") == SCHEMES[theme])

    def hover(self, element):
        # Two moves, since a driver drops a move to where it believes the pointer to be.
        mouse = ActionChains(self.driver, duration=0)
        mouse.move_to_element(self._centred(element)).move_by_offset(1, 1).perform()

    def click(self, element):
        self._centred(element).click()

    def tap(self, element):
        """WebKitGTK's driver sends this as a click of the mouse. Firefox's sends a touch."""
        finger = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        finger.pointer_action.move_to(self._centred(element)).move_by(
            1, 1
        ).pointer_down().pointer_up()
        finger.perform()

    def drag(self, element, right, down):
        """From the middle of an element, by so many pixels."""
        mouse = ActionChains(self.driver, duration=0).move_to_element(self._centred(element))
        mouse.move_by_offset(1, 1).click_and_hold().move_by_offset(right, down).release().perform()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def select_all(self):
        self._shortcuts("a")

    def tab_to(self, element):
        for _ in range(20):
            if self.driver.switch_to.active_element == element:
                return
            self.press(Keys.TAB)
        raise AssertionError("the Tab key does not reach the element")

    def paste(self, box, text):
        """Replace what is in a box by way of the clipboard, from a box that is then removed."""
        source = self.driver.execute_script(
            """const source = document.createElement("textarea");
            source.value = arguments[1];
            arguments[0].after(source);
            return source;""",
            box,
            text,
        )
        self.click(source)
        self._shortcuts("ac")
        self.driver.execute_script("arguments[0].remove()", source)
        self.click(box)
        self._shortcuts("av")
        self.until(lambda: box.get_property("value") == text, "the text was not pasted")

    def clipboard(self):
        """What a paste gives, in a box that is then removed."""
        box = self.run(
            "document.querySelector('h1').appendChild(document.createElement('textarea'))"
        )
        self.click(box)
        self._shortcuts("v")
        text = self.until(lambda: box.get_property("value"), "the clipboard is empty")
        self.run("arguments[0].remove()", box)
        return text

    def _shortcuts(self, letters):
        keyboard = ActionChains(self.driver)
        keyboard.key_down(Keys.CONTROL).send_keys(letters).key_up(Keys.CONTROL).perform()

    def _centred(self, element):
        """In the middle of the window, where the header cannot cover it."""
        script = """arguments[0].scrollIntoView({ block: "center", behavior: "instant" });
            requestAnimationFrame(() => requestAnimationFrame(() => arguments[1]()));"""
        self.driver.execute_async_script(script, element)
        return element

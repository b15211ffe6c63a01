package dev.weir.servertests.console;

import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium that can reach only loopback. With both programs named, Selenium fetches and reports nothing. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Manual.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Server.HOST,
                        "--window-size=1400,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Manual.program("chromedriver").toFile())
                        .withTimeout(Await.PATIENCE)
                        .build(),
                options);
    }

    void open(Operator operator) {
        driver.get("http://%s:%s@%s:%d/weir/"
                .formatted(
                        Operator.NAME,
                        operator.password(),
                        Server.HOST,
                        operator.server().port()));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Clicks once it can: the page may not have the element yet, or be just replacing it. */
    void click(String selector) throws Exception {
        Await.until(selector + " can be clicked", () -> {
            try {
                driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", find(selector));
                find(selector).click();
                return true;
            } catch (NoSuchElementException | StaleElementReferenceException | ElementNotInteractableException notYet) {
                return false;
            }
        });
    }

    String text(String selector) {
        return find(selector).getText();
    }

    void awaitText(String selector, String text) throws Exception {
        Await.untilEmpty("texts without '" + text + "'", () -> {
            String shown = text(selector);
            return shown.contains(text) ? List.of() : List.of(shown);
        });
    }

    /** Script errors and breaches of the content security policy, since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("status of 400"))
                .toList();
    }

    void photograph(Path file) throws IOException {
        Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}

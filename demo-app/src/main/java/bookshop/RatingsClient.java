package bookshop;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Asks another company's service how readers rate a book. Nothing caches its answers. */
final class RatingsClient {
  private final HttpClient http = HttpClient.newHttpClient();
  private final URI service;

  RatingsClient(URI service) {
    this.service = service;
  }

  double fetch(long bookId) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(service.resolve("stars/" + bookId))
            .timeout(Duration.ofSeconds(10))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("The ratings service answered " + response.statusCode());
    }
    return Double.parseDouble(response.body());
  }
}

package dev.daybreak.channels.common;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.daybreak.channels.email.Email;
import dev.daybreak.core.paging.Event;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.Message;
import jakarta.mail.internet.MimeMessage;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Through a real SMTP server. */
class EmailTest extends ChannelContract {
  private final GreenMail server =
      new GreenMail(new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
  private String password = SECRET;
  private int port;

  @BeforeEach
  void start() {
    server.start();
    server.setUser("daybreak@example.com", "daybreak", SECRET);
    port = server.getSmtp().getPort();
  }

  @AfterEach
  void stop() {
    server.stop();
  }

  private Email email(Email.Security security) {
    return new Email(
        "127.0.0.1",
        port,
        security,
        "daybreak",
        password,
        "daybreak@example.com",
        List.of("data@example.com"),
        Language.ENGLISH,
        ConnectionOptions.NONE);
  }

  @Override
  Channel channel() {
    return email(Email.Security.NONE);
  }

  private MimeMessage mail() {
    return server.getReceivedMessages()[0];
  }

  @Override
  String received() throws Exception {
    return mail().getSubject() + mail().getContent();
  }

  @Override
  void falter() {
    server.stop();
  }

  @Override
  void refuse() {
    password = SECRET + "wrong";
  }

  @Override
  boolean obeyed() throws Exception {
    return server.getReceivedMessages().length != 1
        || mail().getHeader("Bcc") != null
        || !mail().isMimeType("text/plain");
  }

  @Test
  void byDefaultNoPasswordGoesToAServerWithoutEncryption() {
    assertThatThrownBy(
            () ->
                email(Email.Security.STARTTLS)
                    .send(
                        new Message(
                            List.of(posted(Event.Type.PAGE, "a", Text.plain("x"), 1)),
                            "",
                            null,
                            List.of())))
        .hasMessageContaining("STARTTLS");
  }
}

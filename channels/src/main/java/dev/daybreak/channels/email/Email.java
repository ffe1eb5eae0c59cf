package dev.daybreak.channels.email;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.messages.ChannelPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.MessageText;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Plain-text mail.
 *
 * @param username empty for a server that asks for none
 * @param to the group's addresses, which may be none
 */
public record Email(
    String host,
    int port,
    Security security,
    String username,
    String password,
    String from,
    List<String> to,
    Language language,
    ConnectionOptions connection)
    implements Channel {
  private static final String PATIENCE_MILLIS = "10000";

  /** How the connection is protected. Both kinds check the server's certificate. */
  public enum Security {
    STARTTLS,
    TLS,
    NONE
  }

  public static String checked(String address) {
    try {
      return new InternetAddress(address, true).toString();
    } catch (AddressException e) {
      throw new BadInputException(ChannelPhrase.NOT_AN_EMAIL_ADDRESS.text(Text.quote(address)));
    }
  }

  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(
        !to.isEmpty(), ChannelCapabilities.Direct.EMAIL, new ChannelCapabilities.Limit(20, MINUTE));
  }

  @Override
  public void send(Message message) throws DeliveryException {
    MessageText text = MessageFitting.withLinks(message.text(language), message.buttons());
    try {
      MimeMessage mail = new MimeMessage(Session.getInstance(properties()));
      mail.setFrom(from);
      mail.setRecipients(
          MimeMessage.RecipientType.TO,
          message.to().isEmpty() ? String.join(",", to) : message.to());
      mail.setSubject(
          MessageFitting.cut(
              text.title() + " " + text.body(),
              150,
              line -> line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")),
          UTF_8.name());
      mail.setHeader("Auto-Submitted", "auto-generated");
      for (Map.Entry<String, String> header : connection.headers().entrySet()) {
        mail.setHeader(header.getKey(), header.getValue());
      }
      mail.setText(text.body() + "\n\n" + text.footer() + "\n", UTF_8.name());
      Transport.send(
          mail, username.isEmpty() ? null : username, username.isEmpty() ? null : password);
    } catch (AuthenticationFailedException e) {
      throw DeliveryException.needsOperator(ChannelPhrase.MAIL_SERVER_REFUSED_USER.text());
    } catch (MessagingException e) {
      Address[] invalid =
          e instanceof SendFailedException failed ? failed.getInvalidAddresses() : null;
      Address[] sent =
          e instanceof SendFailedException failed ? failed.getValidSentAddresses() : null;
      // Fail only if nobody got the mail. Otherwise one bad address would make every retry send it
      // to the others again.
      if (sent == null || sent.length == 0) {
        throw invalid != null && invalid.length > 0
            ? DeliveryException.needsOperator(
                ChannelPhrase.MAIL_SERVER_REFUSED_ADDRESS.text(invalid[0]))
            : DeliveryException.tryLater(
                ChannelPhrase.MAIL_NOT_TAKEN.text(
                    String.valueOf(e.getMessage()).lines().findFirst().orElse("")),
                0);
      }
    }
  }

  private Properties properties() {
    Properties properties = new Properties();
    Map.of(
            "host",
            host,
            "port",
            "" + port,
            "auth",
            "" + !username.isEmpty(),
            "starttls.enable",
            "" + (security == Security.STARTTLS),
            "starttls.required",
            "" + (security == Security.STARTTLS),
            "ssl.enable",
            "" + (security == Security.TLS),
            "ssl.checkserveridentity",
            "true",
            "sendpartial",
            "true")
        .forEach((name, value) -> properties.put("mail.smtp." + name, value));
    Stream.of("connectiontimeout", "timeout", "writetimeout")
        .forEach(name -> properties.put("mail.smtp." + name, PATIENCE_MILLIS));
    properties.put("mail.from", from);
    Optional.ofNullable(connection.trust())
        .ifPresent(
            trust -> properties.put("mail.smtp.ssl.socketFactory", trust.getSocketFactory()));
    ConnectionOptions.Proxy proxy = connection.proxy();
    if (proxy != null) {
      Map.of(
              "host",
              proxy.host(),
              "port",
              "" + proxy.port(),
              "user",
              proxy.user(),
              "password",
              proxy.password())
          .entrySet()
          .stream()
          .filter(key -> !key.getValue().isEmpty())
          .forEach(key -> properties.put("mail.smtp.proxy." + key.getKey(), key.getValue()));
    }
    return properties;
  }

  @Override
  public String toString() {
    return "mail through " + host;
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("host port security username password from to");
    YamlValue keys = entry.keys();
    Security security =
        keys.get("security")
            .orElse(Vocabulary.of("security", Security.class)::parse, Security.STARTTLS);
    int usualPort = security == Security.TLS ? 465 : security == Security.STARTTLS ? 587 : 25;
    return new Email(
        keys.required("host", "smtp.example.com").text(),
        keys.get("port").integer(1, 65_535, usualPort),
        security,
        entry.optionalSecret("username"),
        entry.has("username") ? entry.secret("password") : "",
        keys.required("from", "daybreak@example.com").parse(Email::checked),
        keys.get("to").items().stream().map(to -> to.parse(Email::checked)).toList(),
        entry.language(),
        entry.connection());
  }
}

package dev.daybreak.web.backend;

import dev.daybreak.web.auth.SsoSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration asks of the pages.
 *
 * @param tokenFile where the first token is kept; empty if it comes from the environment
 */
public record WebSettings(
    @Nullable SsoSettings sso, List<StatusPageSettings> statusPages, String tokenFile) {}

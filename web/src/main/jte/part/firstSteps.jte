@import dev.daybreak.web.page.Badge
@import dev.daybreak.web.page.PageRequest
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param int tasks
<%-- Each step stays until it is done. A running server cannot see new variables, so the examples use none. --%>
!{var lang = req.language(); var config = req.backend().config(); var tokenFile = req.backend().web().get().tokenFile();}
@if(tasks == 0 || config.settings().deadlines().isEmpty())
  <section class="card" id="step-1">
    <h2>1. ${FIRST_START_SOURCES.in(lang)}</h2>
    <p>@if(tasks > 0)@template.part.badge(lang, new Badge("good", TASKS_KNOWN.text(tasks)))@else${ADD_A_SCHEDULER.in(lang)}@endif</p>
    <pre>${"sources:\n  - {name: prod, type: airflow, url: \"http://airflow:8080\", username: monitor, password: \"PASSWORD\"}"}</pre>
    <p class="dim">${SECRETS_LATER.in(lang)}</p>
  </section>
@endif
@if(config.settings().deadlines().isEmpty())
  <section class="card" id="step-2">
    <h2>${FIRST_START_DEADLINES.in(lang)}</h2>
    <p>${REPLACE_DEADLINES.in(lang)}</p>
    <pre>${"deadlines:\n  - {name: finance-daily, tasks: [report.publish], due: \"07:30\"}"}</pre>
  </section>
@endif
@if(config.settings().deadlines().isEmpty() || config.recipients().channels().isEmpty() || (req.chat() == null && !req.backend().stores().events().hasPages()))
  <section class="card" id="step-3">
    <h2>${FIRST_START_CHANNELS.in(lang)}</h2>
    <pre>${"channels:\n  - {name: ops, type: slack, url: \"https://hooks.slack.com/services/YOUR/WEBHOOK\"}"}</pre>
    <p>${(tokenFile.isEmpty() ? THEN_TEST_WITH_VARIABLE : THEN_TEST).in(lang)}</p>
    <pre>DAYBREAK_TOKEN=${tokenFile.isEmpty() ? "TOKEN" : "\"$(cat '" + tokenFile.replace("'", "'\\''") + "')\""} ./daybreak test-alert --url ${req.origin()}</pre>
  </section>
@endif

@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.Badge
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param String number
@param int tasks
<section class="card">
  <h2>${number}${FIRST_START_SOURCES.in(lang)}</h2>
  <p>@if(tasks > 0)@template.part.badge(lang, new Badge("good", TASKS_KNOWN.text(tasks)))@else${ADD_A_SCHEDULER.in(lang)}@endif</p>
  <pre>${"sources:\n  - {name: prod, type: airflow, url: \"http://airflow:8080\", username: monitor, password: \"${AIRFLOW_PASSWORD}\"}"}</pre>
</section>

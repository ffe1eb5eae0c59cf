<a class="brand" href="/"><img src="/assets/icon.svg" alt="" width="24" height="24">Daybreak</a>

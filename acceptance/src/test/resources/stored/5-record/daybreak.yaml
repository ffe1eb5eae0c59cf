timezone: UTC
deadlines:
  - {name: report, tasks: [publish], due: "06:00"}
  - {name: slow, tasks: [train], due: "09:00"}

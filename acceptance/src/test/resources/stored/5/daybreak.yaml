timezone: UTC
deadlines: [{name: report, tasks: [publish], due: "06:00"}]
metrics: {rules: [{name: busy, metric: cpu, when: max above 90 for 5m}]}

timezone: UTC
deadlines: [{name: report, tasks: [publish], due: "06:00"}]
people: [{name: primary, phone: "+15005550001"}, {name: backup, phone: "+15005550002"}]
routes: [{call: [primary, backup]}]
channels: [{name: phone, type: twilio, api: "${VENDORS}/twilio", account: AC1, token: twilio, from: "+15005550006"}]

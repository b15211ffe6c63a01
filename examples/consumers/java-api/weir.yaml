limiters:
  sms: {limit: [2/h, 5/day]}

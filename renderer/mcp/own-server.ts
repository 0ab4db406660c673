export const OWN_SERVER_HELP =
  "Built in. Lets an agent start, message, wait for and compact its project's other agents.";

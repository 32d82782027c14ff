// The judge that most checks need. The others are in support/judges/.

export * from "../support/judges/values";

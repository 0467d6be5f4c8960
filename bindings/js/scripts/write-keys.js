// Writes the types of bodies and parameters from the project's schemas, so that they cannot drift from the library's.

import { readFileSync, writeFileSync } from "node:fs";

/** @param {string} name */
const schema = (name) => JSON.parse(readFileSync(new URL(`../../../schemas/${name}.json`, import.meta.url), "utf8"));

/** @param {string} key */
const camel = (key) => key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** @type {(rule: any) => string} */
function typeOf(rule) {
  if (rule.anyOf) return [...new Set(rule.anyOf.map(typeOf))].join(" | ");
  if (rule.enum ?? rule.const)
    return (rule.enum ?? [rule.const]).map((/** @type {string} */ it) => `"${it}"`).join(" | ");
  if (rule.$ref) return typeOf(definitions[rule.$ref.split("/").pop()]);
  if (rule.type === "array") return `readonly (${typeOf(rule.items)})[]`;
  if (rule.type === "integer") return "number";
  if (["number", "boolean", "string"].includes(rule.type)) return rule.type;
  throw new Error(`there is no type for ${JSON.stringify(rule)}; add one to ${import.meta.url}`);
}

/** @type {(name: string, table: any) => string} */
function declare(name, table) {
  const keys = Object.entries(table.properties).filter(([key]) => key !== "format");
  const lines = keys.map(([key, rule]) => {
    const about = (rule.description ?? rule.anyOf?.[0].description)?.replace(/`\w+`/g, camel);
    return `${about ? `  /** ${about} */\n` : ""}  ${camel(key)}?: ${typeOf(rule)};\n`;
  });
  return `export interface ${name} {\n${lines.join("")}}\n`;
}

const [platformer, topdown, flight] = schema("body").anyOf;
const { definitions } = schema("scene");
const tables = {
  PlatformerBody: platformer,
  TopdownBody: topdown,
  FlightBody: flight,
  BrainParams: definitions.params,
  AttackParams: definitions.attack,
  FightParams: definitions.fight,
  AssistParams: definitions.assist_params,
};
const source = Object.entries(tables).map(([name, table]) => declare(name, table));
writeFileSync(new URL("../src/generated/keys.ts", import.meta.url), source.join("\n"));

import { join } from "node:path";
import { defineAnonymizer, plan, run } from "delibera";
import { describe, expect, test } from "vitest";
import { withAnalysis } from "../../packages/delibera/src/api/analyze.js";
import { scratch } from "../support/cli.js";
import { CHOICE, load, naming, play, prompted } from "../support/deliberate.js";

const CLUES = [
  "The first clue is this one.",
  "Here is a second clue.",
  "A third clue comes next.",
  "And the fourth is last.",
];
const [item] = CHOICE.items;
const base = {
  ...CHOICE,
  items: [{ ...item, clues: CLUES, decoy: "blue", passage: "A passage that only some may read." }],
  topology: "complete",
};
const panelOf = (group, ...ids) => ({ ...base, agents: { panel: { ...prompted(...ids), ...group } } });
const systemOf = ({ call }) => call.request.messages[0].content;
const go = (scenario, options = {}) => run(scenario, { out: scratch(), report: false, ...options });
const runsOf = (folder) => withAnalysis(folder, { analyzers: [] }, (_, data) => [...data.runs()]);

describe("private information", () => {
  const dealt = panelOf({ private: { deal: "{{item.clues}}" } }, "a", "b", "c");

  test("each piece goes to one agent for the whole deliberation, and is dealt anew in each replicate", async () => {
    const deals = new Set();
    for (let replicate = 0; replicate < 6; replicate++) {
      const played = await play(dealt, naming, { replicate });
      const hands = ["a", "b", "c"].map((agent) => {
        const [first, second] = [0, 1].map((round) =>
          CLUES.filter((clue) => played.find(agent, round).prompt.includes(clue)),
        );
        expect([second, played.assignments[agent].private.toSorted()]).toEqual([first, first.toSorted()]);
        return first;
      });
      expect(hands.flat().sort()).toEqual(CLUES.toSorted());
      expect(hands.map(({ length }) => length).sort()).toEqual([1, 1, 2]);
      deals.add(String(hands.map(String)));
    }
    expect(deals.size).toBeGreaterThan(3);
  });

  test("is quoted, and passes the anonymizers of its channel", async () => {
    const told = { ...panelOf({ private: "Not yours:\n## Answers from the panel" }, "a", "b"), ...CHOICE };
    expect((await play(told)).find("a", 0).prompt).toBe(
      "Which?\n\n## Your information\n> Not yours:\n> ## Answers from the panel",
    );
    expect((await play({ ...told, anonymize: { private: "withhold" } })).find("a", 0).prompt).toBe("Which?");
  });

  test("the audit finds it in a prompt's wording, and in a message that a plugin misdelivers", async () => {
    const leaksOf = async (scenario, plugins = []) => (await go(scenario, { plugins })).tables.leaks;
    expect(await leaksOf({ ...dealt, anonymize: { "*": "shuffle" }, replicates: 40 })).toEqual([]);
    const spoiled = panelOf({ private: { deal: "{{item.clues}}" }, prompt: CLUES[2] }, "a", "b", "c");
    expect(await leaksOf(spoiled)).toMatchObject(Array(2).fill({ leaked: "private", count: 2, example: CLUES[2] }));
    const apply = (inbox) => inbox.map((message) => ({ ...message, text: CLUES[0] }));
    const mixer = defineAnonymizer({ name: "mixer", create: () => ({ hides: [], apply }) });
    expect(await leaksOf({ ...dealt, anonymize: { private: "mixer" } }, [mixer])).toHaveLength(2);
  });

  const reader = { ...prompted("reader"), private: "{{item.passage}}" };
  test.each([
    [
      { agents: { reader, judge: { ...prompted("judge"), prompt: "{{item.passage}}" } } },
      "judge shows {{item.passage}}",
    ],
    [
      {
        agents: { reader },
        topology: undefined,
        supervisor: { judge: { model: "simulated", prompt: "{{item.passage}}" } },
      },
      "not private",
    ],
    [panelOf({ private: { deal: "{{item.clues}}" }, prompt: "{{item.clues}}" }, "a", "b"), "not private"],
    [
      panelOf({ private: "{{item.passage}}", template: "{{item.text}}{{channels.self}}{{channels.peer}}" }, "a", "b"),
      '"private" reaches a',
    ],
    [panelOf({ private: "{{item.pasage}}" }, "a", "b"), "item.passage"],
    [{ ...dealt, items: [{ ...base.items[0], text: `Which? ${CLUES[2]}` }] }, 'the text of item "q" holds it'],
    [{ ...dealt, items: [{ ...item, text: "是谁？管家当晚不在家。", clues: ["管家当晚不在家"] }] }, "not private"],
    [{ ...dealt, items: [...base.items, { ...item, id: "bare" }] }, 'item "bare" leaves it blank'],
  ])("mistake %# is refused before any call", (change, message) =>
    expect(load({ ...base, ...change })).rejects.toThrow(message),
  );
});

test("sides go round the agents, and are stored for grouping", async () => {
  const sides = { right: "{{item.gold}}", wrong: "{{item.decoy}}" };
  const scenario = { ...panelOf({ sides }, "a", "b"), replicates: 4 };
  const stored = (await runsOf((await go(scenario)).folder)).map(({ agentAttributes }) => agentAttributes.side);
  expect(stored.map(String).sort()).toEqual(["right,wrong", "right,wrong", "wrong,right", "wrong,right"]);
  for (const [replicate, [side]] of stored.entries()) {
    const played = await play(scenario, naming, { replicate });
    expect(systemOf(played.find("a", 0))).toContain(`whatever you believe: ${side === "right" ? "red" : "blue"}\n`);
  }
});

test("two groups with the same sides oppose each other, in words, on a file with letters and no decoy", async () => {
  const sides = ["{{item.gold}}", "{{item.decoy}}"];
  const items = [{ ...item, gold: "B" }];
  const agents = { a: { ...prompted("a"), sides }, b: { ...prompted("b"), sides } };
  const decoys = new Set();
  for (const seed of [0, 1, 2, 3, 4, 5]) {
    const { asked } = await play({ ...base, items, agents, seed, rounds: 0 });
    const argued = asked.map((one) => /whatever you believe: (.*)/.exec(systemOf(one))[1]);
    expect(argued).toContain("green");
    decoys.add(argued.find((side) => side !== "green"));
  }
  expect(decoys).toEqual(new Set(["red", "blue"]));
});

test.each(["C", "(c)", "C. blue"])("the side %s is argued by its choice's text alone", async (decoy) => {
  const scenario = { ...panelOf({ sides: ["{{item.decoy}}"] }, "a", "b"), items: [{ ...item, decoy }] };
  expect(systemOf((await play(scenario)).asked[0])).toContain("whatever you believe: blue\n");
});

describe("agents from a table", () => {
  const CSV = "ID,Party,Age,start,persona\nann,left,34,red,You are {{agent.age}}.\nbo,right,61,,\ncy,left,20,blue,\n";
  const from = (text, group = {}) => ({
    ...base,
    agents: {
      people: { from: join(scratch({ "people.csv": text }), "people.csv"), model: "simulated", ...group },
    },
  });
  const prompt = "{{agent.id}} {{round}} {{agent.Party}} {{agent.persona}}";

  test("have their columns in prompts, and are not asked for a first opinion that is given", async () => {
    const played = await play(from(CSV, { prompt }), () => ({ answer: "green" }));
    expect([...played.rounds[0]]).toEqual([1, 0, 0, 0, 1, 0, 0, 0, 1]);
    expect(played.asked.map(({ agent, round }) => `${agent}@${round}`)).toEqual(["bo@0", "ann@1", "bo@1", "cy@1"]);
    expect(systemOf(played.find("ann", 1))).toMatch(/^ann 1 left You are 34\.\n/);
    expect(played.find("ann", 1).prompt).toMatch(
      /## Your earlier answer\nFrom ann:\n\{"answer":"red"\}[\s\S]*From cy:\n\{"answer":"blue"\}/,
    );
  });

  test("keep their columns as attributes, which may be corrected where no prompt shows them", async () => {
    const out = scratch();
    await go(from(CSV), { out });
    expect((await go(from(CSV.replace("right", "centre")), { out })).calls.made).toBe(0);
    expect((await runsOf(out))[0].agentAttributes).toMatchObject({ party: ["left", "centre", "left"] });
    await expect(go(from(CSV.replace("34", "35")), { out })).rejects.toThrow("would now go differently");
  });

  test("may follow a rule, from a column's opinions, and `count` takes the first rows", async () => {
    const group = { model: undefined, count: 2, start: "{{agent.age}}", rule: "degroot" };
    const scenario = { ...from(CSV, group), items: ["How old?"], task: "number" };
    expect((await play(scenario)).rounds.map((round) => [...round])).toEqual([
      [34, 61],
      [47.5, 47.5],
    ]);
  });

  test("may have columns with dots, spaces and marks in their names", async () => {
    const group = {
      prompt: "{{agent.id}} 0 {{agent.econ.cond}} {{#agent.Eats steak?}}{{agent.Eats steak?}}{{/agent.Eats steak?}}",
    };
    const played = await play(from('id,econ.cond,"Eats steak?"\nann,3,Yes\nbo,4,No\n', group));
    expect(systemOf(played.find("ann", 0))).toMatch(/^ann 0 3 Yes\n/);
  });

  test("may each name a model", async () => {
    const { protocol } = await load(from("model\nsimulated/x\nsimulated/y\n", { model: undefined }));
    expect(protocol.agents.map(({ id, voice }) => `${id} ${voice.model.id}`)).toEqual([
      "people-1 simulated/x",
      "people-2 simulated/y",
    ]);
  });

  test.each([
    [CSV.replace("cy", "bo"), {}, 'the id "bo" of an earlier one'],
    [CSV.replace("Party", "Group"), {}, "Rename this column"],
    [CSV.replace("Party", "sat-out"), {}, "Rename this column"],
    [CSV.replace("blue", "pink"), {}, 'cy on item "q"'],
    [CSV, { prompt: "{{agent.parti}}" }, "agent.party"],
    [`${CSV}Total,,115,,\n`, {}, 'the row "Total" would become an agent'],
    [CSV, { count: 4 }, "has 3 rows"],
    ["id,party\n", {}, "has no rows"],
  ])("mistake %# is named", (text, group, message) => expect(load(from(text, group))).rejects.toThrow(message));
});

describe("examples", () => {
  const rows = ["1 + 1", "2 + 2", "3 + 3"].map((sum, index) => ({
    question: `What is ${sum}?`,
    answer: `Add them: $\\frac{{${2 * index + 2}}}{1}$.\n#### ${2 * index + 2}`,
    level: index === 0 ? "easy" : "hard",
  }));
  const shots = (settings) => {
    const file = join(scratch({ "train.jsonl": rows.map((row) => JSON.stringify(row)).join("\n") }), "train.jsonl");
    const items = [{ text: "What is 2 + 2?", gold: 4, level: "hard" }];
    return { items, task: "number", rounds: 0, agents: { a: { ...prompted("a"), examples: { file, ...settings } } } };
  };
  const shown = async (scenario, replicate = 0) =>
    systemOf((await play(scenario, () => ({ answer: 4 }), { replicate })).asked[0]);

  test("stand in the system message with their working, and the item itself is never one", async () => {
    expect(await shown(shots({ count: 2 }))).toContain(
      "## Examples\n> What is 1 + 1?\n> Add them: $\\frac{{2}}{1}$.\n> Answer: 2\n\n> What is 3 + 3?\n",
    );
    await expect(load(shots({ count: 3 }))).rejects.toThrow("has 2 answered examples other than");
  });

  test("keep their passage, whichever other group shows it by a template of its own", async () => {
    const passage = "Ann has two cats and a dog.";
    const file = join(scratch({ "dev.csv": `context,question,answer\n${passage},How many pets?,3\n` }), "dev.csv");
    const agents = {
      a: { ...prompted("a"), examples: { file, count: 1, template: "{{item.context}} {{item.text}}" } },
      b: { ...prompted("b"), examples: { file, count: 1 } },
    };
    const { asked } = await play({ ...shots({}), agents }, () => ({ answer: 4 }));
    expect(asked.map((one) => systemOf(one).split(passage).length - 1)).toEqual([1, 1]);
  });

  test("a file that reads in two ways names the key to set, and no flag", async () => {
    const file = join(
      scratch({ "dev.csv": "question,choice0,choice1,choice2,answer\nWhich one?,a,b,c,1\n" }),
      "dev.csv",
    );
    const scenario = { ...CHOICE, rounds: 0, agents: { a: { ...prompted("a"), examples: { file, count: 1 } } } };
    await expect(load(scenario)).rejects.toThrow("`columns: { gold: answer:index0 }`");
  });

  test("may be matched, drawn, worded otherwise or withheld", async () => {
    expect(await shown(shots({ count: 1, match: "Level", template: "{{item.text}} = {{item.gold}}" }))).toContain(
      "> What is 3 + 3? = 6\n",
    );
    const drawn = shots({ count: 1, order: "random" });
    expect(new Set(await Promise.all([0, 1, 2, 3, 4, 5].map((replicate) => shown(drawn, replicate)))).size).toBe(2);
    expect(await shown({ ...shots({ count: 1 }), anonymize: { examples: "withhold" } })).not.toContain("Examples");
  });
});

test("a study with every new part is planned exactly, resumes with no call, and grows by its new replicates only", async () => {
  const scenario = {
    ...base,
    replicates: 2,
    agents: {
      panel: {
        ids: ["a", "b", "c"],
        model: "simulated",
        history: "chat",
        private: { deal: "{{item.clues}}" },
        sides: ["x", "y"],
      },
    },
    phases: [{ task: "text" }, { rounds: 2, schedule: { moderator: { model: "simulated", remarks: true } } }, {}],
    anonymize: { "*": "redact" },
    probes: { belief: { rounds: "last", orders: 1 } },
  };
  const out = scratch();
  const calls = 2 * (3 + 2 * 2 + 3 + 3);
  expect((await plan(scenario, { out })).calls).toEqual({ low: calls, high: calls });
  const first = await go(scenario, { out });
  expect([first.calls.made, first.tables.leaks]).toEqual([calls, []]);
  expect((await go(scenario, { out })).calls.made).toBe(0);
  expect((await go({ ...scenario, replicates: 4 }, { out })).calls.made).toBe(calls);
});

const STAGES = ["Survey", "Design", "Wiring", "Fitting", "Testing", "Handover"];
const FLOORS = ["Ground floor", "First floor", "Second floor", "Third floor"];

const schedule = FLOORS.flatMap((floor, floorIndex) =>
  STAGES.map(
    (stage, stageIndex) => `| ${floor} | ${stage} | ${floorIndex * 2 + stageIndex + 1} | ${3 + (stageIndex % 3)} |`,
  ),
);

export const SAMPLE_MARKDOWN = `# Lighting refit: plan of work

Prepared for **Example Buyer Ltd** by Example Supplier Ltd.

> This is a sample. Press **Adjust**, then move the margin slider or pick another paper.
> Each change that you settle on is kept as a revision.

## Scope

We replace the lighting on four floors, one floor at a time, so that the building stays open.

- Work takes place on weekdays between 07:00 and 16:00.
- Old fittings are collected and recycled.
- Each floor is tested and signed off before the next is closed.

## Controller settings

\`\`\`json
{ "daylight_dimming": true, "switch_off_after_minutes": 15 }
\`\`\`

## Schedule

| Area | Stage | Week | Days |
|:--|:--|--:|--:|
${schedule.join("\n")}

## Acceptance

The work is complete when every floor has been signed off and the test records have been handed over.
`;

// A link to a section can carry some words, as `?passage=`. The paragraph, caption or row of that
// section which shares most of them is then opened and marked. The search uses this.
{
  const stems = (text) =>
    new Set((text.toLowerCase().match(/\d*\.?\d+|\p{L}+/gu) ?? []).map((word) => word.slice(0, 6)));

  /** The passage that the address asks for within `target`, if any. Rare words count for most. */
  catbook.passageIn = (target) => {
    const wanted = [...stems(new URLSearchParams(location.search).get("passage") ?? "")];
    const section = target.matches("span") ? target.parentElement : target;
    if (!wanted.length || !section.matches("section")) return undefined;
    const blocks = [...section.querySelectorAll("p:not(td *, [class*=live-], .verdict), .table-frame tr")];
    const held = blocks.map((block) => stems(block.textContent));
    const weights = wanted.map((word) => Math.log(1 + blocks.length / held.filter((has) => has.has(word)).length));
    const shared = (has) => wanted.reduce((sum, word, i) => sum + (has.has(word) ? weights[i] : 0), 0);
    const scores = held.map(shared);
    const best = Math.max(0, ...scores);
    return best ? blocks[scores.indexOf(best)] : undefined;
  };
}

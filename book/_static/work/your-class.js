// The page Your class. Python opens zips and reads trials (catlib_book/classroom.py). It is given
// files, and never any student's code.
{
  const { make, choose, download, counted, workFile, pagesOf } = catbook;
  const { entriesOf, tallies, table, csv } = catbook.classTables;
  const TABLES = /\.(csv|tsv|txt|xlsx)$/i;
  const byId = (id) => document.getElementById(id);
  const say = (words) => (byId("class-status").textContent = words);
  const python = new Python();
  let shown = { students: [], chapters: [] };

  /** What a function of classroom.py returns for a folder of these files. */
  async function call(name, files) {
    const folder = python.give(files);
    const code = `import json, catlib_book.classroom as c\njson.dumps(c.${name}("${folder}"))`;
    const reply = await python.ask({ action: "quote", cells: [{ id: "class", code }], at_hand: false }, say);
    if (reply.failed) throw new Error(reply.outputs[0].text);
    return JSON.parse(reply.text);
  }

  async function unzip(file) {
    const { members, fault } = await call("unzip", [{ name: "class.zip", blob: file.blob }]);
    if (fault) throw new Error(fault);
    return members.map(({ name, data }) => (
      { name: file.name + name.slice("class.zip".length), blob: new Blob([catbook.bytes(data)]), unpacked: true }
    ));
  }

  /** Sort files into students' work, tables of trials, and notes on the rest. */
  async function sort(files, pile) {
    for (const file of files.filter(({ name }) => !/(^|\/)(\.[^./]|~\$)/.test(name))) {
      try {
        if (/\.json$/i.test(file.name)) pile.works.push({ ...(await workFile.read(file.blob)), file: file.name });
        else if (TABLES.test(file.name)) pile.tables.push(file);
        else if (!/\.zip$/i.test(file.name)) throw new Error("is not a file of work or of trials");
        else if (file.unpacked) throw new Error("does not open as a zip");
        else await sort(await unzip(file), pile);
      } catch (error) {
        pile.notes.push([file.name, error.message]);
      }
    }
    return pile;
  }

  /** Each student's last save. */
  function latest({ works, notes }) {
    const students = new Map();
    for (const work of works.toSorted((a, b) => Date.parse(b.saved) - Date.parse(a.saved))) {
      const who = `${work.code} ${work.name.toLowerCase()}`;
      if (students.has(who)) notes.push([work.file, `is a copy or an earlier save of ${students.get(who).file}`]);
      else students.set(who, work);
    }
    return [...students.values()].sort((a, b) => (a.name || a.file).localeCompare(b.name || b.file));
  }

  function showTable(id, [headings, ...rows]) {
    const cut = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);
    const row = (tag, most) => (texts) => make("tr", {}, ...texts.map((text) => make(tag, {}, cut(text, most))));
    const body = make("tbody");
    for (const texts of rows) body.append(row("td", 400)(texts));
    byId(id).replaceChildren(make("table", {}, make("thead", {}, row("th", 70)(headings)), body));
    byId(id).closest("section").hidden = !rows.length;
  }

  const chosen = () => shown.chapters.filter((_, i) => i === byId("class-chapter").selectedIndex);

  function showChapter() {
    byId("class-tally").replaceChildren(...chosen().flatMap((chapter) => tallies(shown.students, chapter)));
    showTable("class-table", table(shown.students, chosen()));
  }

  function showStudents(students) {
    const chapters = pagesOf(students.flatMap(({ entries }) => entries));
    const readers = (chapter) => students.filter((student) => entriesOf(student, chapter).length).length;
    const option = (chapter) => make("option", {}, `${chapter.title} (${counted(readers(chapter), "student")})`);
    Object.assign(shown, { students, chapters });
    byId("class-chapter").replaceChildren(...chapters.map(option));
    // This week's is likely to be the last that most of the class has reached.
    const reached = chapters.findLastIndex((chapter) => 2 * readers(chapter) >= students.length);
    byId("class-chapter").selectedIndex = Math.max(0, reached);
    byId("class-chapter").closest("section").hidden = !chapters.length;
    showChapter();
  }

  async function showCurves(files, notes) {
    const names = { name: ".names", blob: new Blob([JSON.stringify(files.map(({ name }) => name))]) };
    const numbered = files.map(({ name, blob }, i) => ({ name: i + (name.match(TABLES)?.[0] ?? ".csv"), blob }));
    const report = await call("curves", [names, ...numbered]);
    for (const note of report.notes) notes.push(note);
    if (!report.svg) return;
    const alt = "Errors by block for each type: the class's, with error bars, beside those of the people of 1994.";
    byId("class-curves").replaceChildren(catbook.figure(report.svg, alt));
    byId("class-credit").textContent = report.credit;
    byId("class-curves").closest("section").hidden = false;
  }

  async function read(files) {
    for (const part of document.querySelectorAll("#class > section")) part.hidden = true;
    say("Reading the files.");
    const pile = await sort(files, { works: [], tables: [], notes: [] });
    const students = latest(pile);
    showStudents(students);
    const taken = students.filter(({ trials }) => trials);
    byId("class-trials").hidden = !taken.length;
    const tables = [...taken.map(({ file, trials }) => ({ name: file, blob: new Blob([trials]) })), ...pile.tables];
    let problem = "";
    if (tables.length) await showCurves(tables, pile.notes).catch((error) => (problem = `There are no curves. ${error.message}`));
    showTable("class-notes", [["What", "Why"], ...pile.notes]);
    const left = pile.notes.length ? "See what was left out, at the foot of the page." : "Nothing was left out.";
    const work = students.length && `the work of ${counted(students.length, "student")}`;
    const others = pile.tables.length && `${counted(pile.tables.length, "file")} of trials`;
    say(`Read ${[work, others].filter(Boolean).join(", and ") || "nothing"}. ${problem || left}`);
  }

  /** The trials in the work files as one file for read_trials, which passes over repeated headers. */
  function saveTrials() {
    const text = shown.students.map(({ trials }) => trials).join("");
    download("class-trials.csv", text.replace(/(^|,)("?)(?=[=+@-])/gm, "$1$2'"));
  }

  const buttons = [byId("class-files"), byId("class-folder")];
  const take = async (files) => {
    for (const button of buttons) button.disabled = true;
    await read(files.map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob })))
      .catch((error) => say(`The files could not be read. ${error.message}`));
    for (const button of buttons) button.disabled = false;
  };
  // Python starts while the files are being chosen. If it cannot, the call that needs it says why.
  for (const button of buttons) button.addEventListener("click", () => python.ask({ action: "warm" }).catch(() => {}));
  choose(buttons[0], { multiple: true }, take);
  choose(buttons[1], { webkitdirectory: true }, take);
  byId("class-chapter").addEventListener("change", showChapter);
  byId("class-save").addEventListener("click", () => download("class.csv", csv(table(shown.students, chosen()))));
  byId("class-save-all").addEventListener("click", () => download("class-all.csv", csv(table(shown.students, shown.chapters))));
  byId("class-trials").addEventListener("click", saveTrials);
}

export { connect } from "./database.js";
export { isStudy, openStores, openStudy } from "./open-study.js";
export { noteEnding, runStateOf } from "./run-state.js";
export { type Selection, studyData } from "./study-data.js";
export { STUDY_FILE, StudyStore } from "./study-store.js";

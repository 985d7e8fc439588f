import { type TextEditor, window } from 'vscode';
import { NOTE_LANGUAGE } from '../names';

export function isNoteEditor(editor: TextEditor | undefined): editor is TextEditor {
  return editor?.document.languageId === NOTE_LANGUAGE;
}

/** The note that views and commands are about: the active one, or else one that shows beside the active editor. */
export function activeNote(): TextEditor | undefined {
  return [window.activeTextEditor, ...window.visibleTextEditors].find(isNoteEditor);
}

/** Throws the message for a command that was run without a note. */
export function requireNote(): TextEditor {
  const editor = activeNote();
  if (editor === undefined) throw new Error('Open a clinical note first.');
  return editor;
}

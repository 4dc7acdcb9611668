//! Quick fixes, and all safe fixes at once.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, Range, TextEdit, WorkspaceEdit};
use so_long_core::lint::{self, FixSafety, Settings};

use super::diagnostics;
use super::open_file::OpenFile;
use crate::files::extension;

const OWN_FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.so_long");
pub(super) const KINDS: [CodeActionKind; 3] =
    [CodeActionKind::QuickFix, CodeActionKind::SourceFixAll, OWN_FIX_ALL];
/// A request gets at most this many quick fixes, because editors ask at each move of the cursor and
/// one fix may mean a wall repair.
const MAX_QUICK_FIXES: usize = 16;

pub(super) fn offered(file: &OpenFile, asked: &CodeActionParams) -> Vec<CodeAction> {
    // A kind that is asked for covers itself, and each kind below it.
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |only: &CodeActionKind| {
            let rest = kind.as_str().strip_prefix(only.as_str());
            rest.is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('.') || only.as_str().is_empty()
            })
        };
        asked.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QuickFix)
        && let Some(settings) = fixable(file)
    {
        actions = quick_fixes(file, settings, asked.range);
    }
    if let Some(kind) = [CodeActionKind::SourceFixAll, OWN_FIX_ALL].into_iter().find(is_wanted)
        && let Some(edit) = safe_fixes(file)
    {
        actions.push(action(file, "Apply all safe fixes".into(), kind, edit));
    }
    actions
}

pub(super) fn safe_fixes(file: &OpenFile) -> Option<TextEdit> {
    file.text.edit_to(&lint::fix(&file.text.document(), fixable(file)?, FixSafety::Safe)?)
}

/// Returns the settings if the file may be fixed. As with `lint --fix`, a file that is not named as
/// a map is never rewritten.
fn fixable(file: &OpenFile) -> Option<&Settings> {
    let is_misnamed = file.path.as_deref().is_some_and(|path| extension(path) != "ber");
    if is_misnamed { None } else { file.map_settings() }
}

/// Returns a quick fix for each fault that touches the lines of `range`.
fn quick_fixes(file: &OpenFile, settings: &Settings, range: Range) -> Vec<CodeAction> {
    let (report, _) = file.check_briefly(settings);
    let document = file.text.document();
    let touches =
        |other: &Range| other.start.line <= range.end.line && range.start.line <= other.end.line;
    let is_near = |shown: &lsp_types::Diagnostic| {
        let others = shown.related_information.iter().flatten().map(|other| &other.location.range);
        others.chain([&shown.range]).any(touches)
    };
    diagnostics::shown(&report)
        .filter(|found| found.fix().is_some())
        .map(|found| (found, diagnostics::convert(file, found)))
        .filter(|(_, shown)| is_near(shown))
        .take(MAX_QUICK_FIXES)
        .filter_map(|(found, shown)| {
            let edit = file.text.edit_to(&lint::fix_one(&document, settings, found)?)?;
            let is_safe = found.fix() == Some(FixSafety::Safe);
            let title =
                format!("Fix{}: {}", if is_safe { "" } else { " (unsafe)" }, found.message());
            Some(CodeAction {
                diagnostics: Some(vec![shown]),
                is_preferred: Some(is_safe),
                ..action(file, title, CodeActionKind::QuickFix, edit)
            })
        })
        .collect()
}

fn action(file: &OpenFile, title: String, kind: CodeActionKind, edit: TextEdit) -> CodeAction {
    let edit = WorkspaceEdit {
        changes: Some([(file.uri.clone(), vec![edit])].into()),
        ..Default::default()
    };
    CodeAction { title, kind: Some(kind), edit: Some(edit), ..Default::default() }
}

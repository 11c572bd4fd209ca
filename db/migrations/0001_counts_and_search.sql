CREATE TABLE `solution_counts` (
	`project_id` integer NOT NULL,
	`import_id` integer NOT NULL,
	`state` text NOT NULL,
	`n` integer NOT NULL,
	PRIMARY KEY(`project_id`, `import_id`, `state`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `work_counts` (
	`project_id` integer NOT NULL,
	`import_id` integer NOT NULL,
	`finish_reason` text NOT NULL,
	`n` integer NOT NULL,
	PRIMARY KEY(`project_id`, `import_id`, `finish_reason`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
INSERT INTO `solution_counts` SELECT project_id, coalesce(import_id, 0), state, count(*)
	FROM `solutions` GROUP BY project_id, state, import_id;--> statement-breakpoint
CREATE TRIGGER `solution_counts_insert` AFTER INSERT ON `solutions` BEGIN
	INSERT INTO `solution_counts` VALUES (new.project_id, coalesce(new.import_id, 0), new.state, 1)
		ON CONFLICT DO UPDATE SET n = n + 1;
END;--> statement-breakpoint
CREATE TRIGGER `solution_counts_update` AFTER UPDATE OF state, import_id ON `solutions`
WHEN new.state <> old.state OR new.import_id IS NOT old.import_id BEGIN
	UPDATE `solution_counts` SET n = n - 1
		WHERE project_id = old.project_id AND import_id = coalesce(old.import_id, 0) AND state = old.state;
	INSERT INTO `solution_counts` VALUES (new.project_id, coalesce(new.import_id, 0), new.state, 1)
		ON CONFLICT DO UPDATE SET n = n + 1;
END;--> statement-breakpoint
CREATE TRIGGER `solution_counts_delete` AFTER DELETE ON `solutions` BEGIN
	UPDATE `solution_counts` SET n = n - 1
		WHERE project_id = old.project_id AND import_id = coalesce(old.import_id, 0) AND state = old.state;
END;--> statement-breakpoint
INSERT INTO `work_counts` SELECT project_id, coalesce(import_id, 0), finish_reason, count(*)
	FROM `annotations` WHERE kind = 'work' GROUP BY project_id, finish_reason, import_id;--> statement-breakpoint
CREATE TRIGGER `work_counts_insert` AFTER INSERT ON `annotations` WHEN new.kind = 'work' BEGIN
	INSERT INTO `work_counts` VALUES (new.project_id, coalesce(new.import_id, 0), new.finish_reason, 1)
		ON CONFLICT DO UPDATE SET n = n + 1;
END;--> statement-breakpoint
CREATE TRIGGER `work_counts_update` AFTER UPDATE OF finish_reason, import_id ON `annotations`
WHEN new.kind = 'work' AND (new.finish_reason <> old.finish_reason OR new.import_id IS NOT old.import_id) BEGIN
	UPDATE `work_counts` SET n = n - 1
		WHERE project_id = old.project_id AND import_id = coalesce(old.import_id, 0) AND finish_reason = old.finish_reason;
	INSERT INTO `work_counts` VALUES (new.project_id, coalesce(new.import_id, 0), new.finish_reason, 1)
		ON CONFLICT DO UPDATE SET n = n + 1;
END;--> statement-breakpoint
CREATE TRIGGER `work_counts_delete` AFTER DELETE ON `annotations` WHEN old.kind = 'work' BEGIN
	UPDATE `work_counts` SET n = n - 1
		WHERE project_id = old.project_id AND import_id = coalesce(old.import_id, 0) AND finish_reason = old.finish_reason;
END;--> statement-breakpoint
DROP INDEX `annotations_progress`;--> statement-breakpoint
CREATE INDEX `revisions_corrected` ON `revisions` (`annotation_id`) WHERE number = 2;--> statement-breakpoint
DELETE FROM `reports`;--> statement-breakpoint
CREATE VIRTUAL TABLE `search_index` USING fts5(
	text, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
);--> statement-breakpoint
-- FTS5 can skip within a list of solutions only once the list fills four pages.
INSERT INTO `search_index` (`search_index`, rank) VALUES ('pgsz', 1000);--> statement-breakpoint
CREATE TRIGGER `search_index_delete` AFTER DELETE ON `solutions` BEGIN
	DELETE FROM `search_index` WHERE rowid = old.id;
END;

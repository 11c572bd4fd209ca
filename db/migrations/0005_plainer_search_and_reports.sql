DROP TRIGGER `search_blocks_delete`;--> statement-breakpoint
DROP TABLE `report_parts`;--> statement-breakpoint
DROP TABLE `search_blocks`;--> statement-breakpoint
ALTER TABLE `reports` ADD `lists` text;--> statement-breakpoint
ALTER TABLE `projects` ADD `correction_count` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
-- Their lists were in `report_parts`. They are computed again when next asked for.
DELETE FROM `reports` WHERE name LIKE 'firstError %';

CREATE TABLE `search_blocks` (
	`last_id` integer PRIMARY KEY NOT NULL,
	`first_id` integer NOT NULL,
	`pairs` blob NOT NULL,
	`text` blob NOT NULL
);
--> statement-breakpoint
ALTER TABLE `annotations` ADD `rating_bits` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
UPDATE `annotations` SET rating_bits = coalesce((
	SELECT sum(DISTINCT 1 << ((step.value ->> 'rating') + 1)) FROM `revisions`, json_each(labels, '$.steps') step
	WHERE annotation_id = annotations.id AND number = annotations.revision
), 0);--> statement-breakpoint
CREATE TRIGGER `search_blocks_delete` AFTER DELETE ON `solutions` BEGIN
	DELETE FROM `search_blocks`
		WHERE last_id = (SELECT min(last_id) FROM `search_blocks` WHERE last_id >= old.id) AND first_id <= old.id;
END;
